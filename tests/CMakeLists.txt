tilewright_sources(sources shared/*.cpp support/*.cpp)
if(EMSCRIPTEN)
  set(tests shared-tests)
  add_executable(${tests} ${sources})
  set_target_properties(${tests} PROPERTIES SUFFIX .cjs)
  target_link_options(${tests} PRIVATE -O1 -sNODERAWFS -sENVIRONMENT=node -sEXIT_RUNTIME)
else()
  set(tests native-tests)
  tilewright_sources(native_sources native/*.cpp)
  add_executable(${tests} ${sources} ${native_sources})
  target_link_libraries(${tests} PRIVATE training)

  # The page's logic, natively, since there it can run the real models without a browser.
  tilewright_sources(app_sources app/*.cpp ../web/app/*.cpp)
  add_executable(app-tests ${app_sources} support/main.cpp support/games.cpp)
  target_link_libraries(app-tests PRIVATE native doctest::doctest)
  target_compile_options(app-tests PRIVATE -O0 -D_GLIBCXX_ASSERTIONS)
  target_compile_definitions(app-tests PRIVATE TILEWRIGHT_ROOT="${PROJECT_SOURCE_DIR}")

  # Only `./run fuzz` links it, but this keeps it compiling and linted.
  add_library(fuzz-entry OBJECT fuzz/main.cpp)
  target_link_libraries(fuzz-entry PRIVATE shared)

  add_executable(bench bench/core.cpp)
  target_link_libraries(bench PRIVATE training)
endif()
target_link_libraries(${tests} PRIVATE shared doctest::doctest)
target_compile_options(${tests} PRIVATE -O1)
target_compile_definitions(${tests} PRIVATE TILEWRIGHT_ROOT="${PROJECT_SOURCE_DIR}")
