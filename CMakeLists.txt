cmake_minimum_required(VERSION 3.28)
project(tilewright VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# tilewright_sources(VARIABLE PATTERN...): a new file needs no list to be edited.
function(tilewright_sources variable)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions)
  add_link_options(-fwasm-exceptions -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
  include(tools/wasm-dependencies.cmake)
else()
  find_package(nlohmann_json REQUIRED)
  find_package(ZLIB REQUIRED)
  find_package(doctest REQUIRED)
endif()

tilewright_sources(layered shared/*.[ch]pp native/*.[ch]pp web/*.[ch]pp)
add_custom_command(OUTPUT layers.checked DEPENDS ${layered} tools/layers.cmake VERBATIM COMMENT "Checking the layers"
                   COMMAND "${CMAKE_COMMAND}" -P "${PROJECT_SOURCE_DIR}/tools/layers.cmake"
                   COMMAND "${CMAKE_COMMAND}" -E touch layers.checked)
add_custom_target(layers DEPENDS layers.checked)

add_subdirectory(shared)
add_dependencies(shared layers)
if(TILEWRIGHT_FUZZ)
  add_subdirectory(tests/fuzz)
  return()
elseif(EMSCRIPTEN)
  add_subdirectory(web)
else()
  add_subdirectory(native)
  include(tools/install.cmake)
endif()
add_subdirectory(tests)
