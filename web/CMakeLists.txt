set(module_options -lembind -sMODULARIZE -sEXPORT_ES6 -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 --no-entry)

tilewright_sources(sources exports.cpp app/*.cpp platform/*.cpp views/*.cpp widgets/*.cpp)
add_executable(app ${sources})
target_compile_options(app PRIVATE -Oz -flto)
# Embind alone needs the names of types, and those of every lambda are long.
tilewright_sources(without_embind app/*.cpp views/*.cpp widgets/*.cpp)
set_source_files_properties(${without_embind} PROPERTIES COMPILE_OPTIONS -fno-rtti)
target_link_libraries(app PRIVATE shared imgui)
# Linking with -Oz would bring in a memcpy that copies a byte at a time.
target_link_options(app PRIVATE ${module_options} -Os -sENVIRONMENT=web -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
                    -sGL_ENABLE_GET_PROC_ADDRESS=0 -sGL_TRACK_ERRORS=0 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sPOLYFILL=0 -sTEXTDECODER=2
                    -sBINARYEN_EXTRA_PASSES=--converge)

# The Worker's half. It also loads in Node, where the site's first levels are drawn ahead of time.
add_executable(sampler worker/sampler.cpp)
target_compile_options(sampler PRIVATE -Oz -flto)
target_link_libraries(sampler PRIVATE shared)
target_link_options(sampler PRIVATE ${module_options} -sENVIRONMENT=web,worker)
set_target_properties(app sampler PROPERTIES SUFFIX .mjs)

# Latin-1 and punctuation, as in web/widgets/theme.cpp. The browser draws all else.
# The pyftsubset script cannot start from a path with a space in it.
foreach(weight Regular Medium)
  set(font "${PROJECT_BINARY_DIR}/Roboto-${weight}.ttf")
  add_custom_command(OUTPUT "${font}" VERBATIM
    COMMAND python -m fontTools.subset
            "${PROJECT_SOURCE_DIR}/.tools/site/fonts/Roboto-${weight}.ttf" "--output-file=${font}"
            --unicodes=20-ff,2013-2014,2018-2019,201c-201d,2026,2212 --no-hinting --layout-features=)
  list(APPEND fonts "${font}")
endforeach()
add_custom_target(fonts ALL DEPENDS ${fonts})
