set(module_options -lembind -sMODULARIZE -sEXPORT_ES6 -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 --no-entry)

tilewright_sources(sources exports.cpp app/*.cpp platform/*.cpp views/*.cpp widgets/*.cpp)
add_executable(app ${sources})
target_compile_options(app PRIVATE -Os)
target_link_libraries(app PRIVATE shared imgui)
target_link_options(app PRIVATE ${module_options} -Os -sENVIRONMENT=web -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)

# The Worker's half. It also loads in Node, where the site's first levels are drawn ahead of time.
add_executable(sampler worker/sampler.cpp)
target_link_libraries(sampler PRIVATE shared)
target_link_options(sampler PRIVATE ${module_options} -sENVIRONMENT=web,worker)
set_target_properties(app sampler PROPERTIES SUFFIX .mjs)

# Latin, Greek, Cyrillic and punctuation, as in web/widgets/theme.cpp.
# The pyftsubset script cannot start from a path with a space in it.
foreach(weight Regular Medium)
  set(font "${PROJECT_BINARY_DIR}/Roboto-${weight}.ttf")
  add_custom_command(OUTPUT "${font}" VERBATIM
    COMMAND python -m fontTools.subset
            "${PROJECT_SOURCE_DIR}/.tools/site/fonts/Roboto-${weight}.ttf" "--output-file=${font}"
            --unicodes=20-17f,384-3ce,400-45f,2013-2026,2039-203a,2212,2264-2265 --no-hinting --layout-features=)
  list(APPEND fonts "${font}")
endforeach()
add_custom_target(fonts ALL DEPENDS ${fonts})
