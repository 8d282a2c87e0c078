add_executable(fuzz main.cpp ../support/parsers.cpp ../support/games.cpp)
target_link_libraries(fuzz PRIVATE shared doctest::doctest)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
target_compile_definitions(fuzz PRIVATE DOCTEST_CONFIG_DISABLE TILEWRIGHT_ROOT="${PROJECT_SOURCE_DIR}")
