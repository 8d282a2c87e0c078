# The libraries that tools/setup.sh fetched, as targets for WebAssembly.
enable_language(C)
set(CMAKE_C_FLAGS_RELEASE "-Os -DNDEBUG -w")
set(tools "${PROJECT_SOURCE_DIR}/.tools")

# The prefix also holds native headers, so it is searched after Emscripten's own.
foreach(name nlohmann_json doctest)
  add_library(${name}::${name} INTERFACE IMPORTED)
  target_compile_options(${name}::${name} INTERFACE "-idirafter${tools}/site/include")
endforeach()

set(zlib_sources adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c)
list(TRANSFORM zlib_sources PREPEND "${tools}/src/zlib/")
add_library(zlib STATIC ${zlib_sources})
target_include_directories(zlib SYSTEM PUBLIC "${tools}/src/zlib")
target_compile_definitions(zlib PRIVATE DYNAMIC_CRC_TABLE) # smaller to download than the tables
add_library(ZLIB::ZLIB ALIAS zlib)

# SDL ships a ready configuration for Emscripten, which spares its two-minute configure step.
# The page needs a window, events and a clock, so the other subsystems are switched off.
set(sdl "${tools}/src/sdl2")
set(sdl_patterns *.c atomic/*.c cpuinfo/*.c events/*.c file/*.c render/*.c render/software/*.c stdlib/*.c
    thread/*.c thread/generic/*.c timer/*.c timer/unix/*.c video/*.c video/emscripten/*.c video/dummy/*.c
    video/yuv2rgb/*.c loadso/dlopen/*.c locale/*.c locale/emscripten/*.c misc/*.c misc/emscripten/*.c
    joystick/*.c joystick/dummy/*.c joystick/emscripten/*.c sensor/*.c sensor/dummy/*.c)
list(TRANSFORM sdl_patterns PREPEND "${sdl}/src/")
file(GLOB sdl_sources ${sdl_patterns})
add_library(sdl2 STATIC ${sdl_sources})
target_include_directories(sdl2 SYSTEM PUBLIC "${sdl}/include")
target_compile_options(sdl2 PRIVATE -Oz -flto -mno-simd128)
target_compile_definitions(sdl2 PRIVATE SDL_AUDIO_DISABLED SDL_JOYSTICK_DISABLED SDL_HAPTIC_DISABLED
                           SDL_SENSOR_DISABLED SDL_RENDER_DISABLED SDL_LEAN_AND_MEAN=1)

set(imgui_sources imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp
    backends/imgui_impl_sdl2.cpp backends/imgui_impl_opengl3.cpp)
list(TRANSFORM imgui_sources PREPEND "${tools}/src/imgui/")
# Dear ImGui has no switches for its built-in font and its settings file, which would add 15 KB to every visit.
function(leave_out file code instead)
  set(copy "${PROJECT_BINARY_DIR}/trimmed/${file}")
  file(READ "${tools}/src/imgui/${file}" source)
  string(REGEX REPLACE "${code}" "${instead}" source "${source}")
  file(WRITE "${copy}.new" "${source}")
  file(COPY_FILE "${copy}.new" "${copy}" ONLY_IF_DIFFERENT)
  list(TRANSFORM imgui_sources REPLACE ".*/${file}" "${copy}")
  set(imgui_sources ${imgui_sources} PARENT_SCOPE)
endfunction()
leave_out(imgui_draw.cpp "return proggy_clean_ttf_compressed_data_base85" "return nullptr")
leave_out(imgui.cpp "    (AddSettingsHandler\\(&ini_handler\\)|TableSettingsAddSettingsHandler\\(\\))" "")
add_library(imgui STATIC ${imgui_sources})
target_include_directories(imgui SYSTEM PUBLIC "${tools}/src/imgui")
target_compile_options(imgui PRIVATE -Oz -flto -w)
target_compile_definitions(imgui PUBLIC IMGUI_DEFINE_MATH_OPERATORS IMGUI_DISABLE_DEBUG_TOOLS
                           IMGUI_DISABLE_OBSOLETE_FUNCTIONS IMGUI_DISABLE_FILE_FUNCTIONS IMGUI_IMPL_OPENGL_ES3)
target_link_libraries(imgui PUBLIC sdl2)
# See web/platform/gl_queries.cpp.
set_source_files_properties("${tools}/src/imgui/backends/imgui_impl_opengl3.cpp"
                            PROPERTIES COMPILE_DEFINITIONS glGetIntegerv=rememberedGetIntegerv)
