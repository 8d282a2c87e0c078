tilewright_sources(sources *.cpp)
add_library(shared STATIC ${sources})
target_include_directories(shared PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(shared PUBLIC nlohmann_json::nlohmann_json PRIVATE ZLIB::ZLIB)
# Fused multiply-adds round differently, and a seed must mean the same on every machine.
target_compile_options(shared PUBLIC -ffp-contract=off -Wall -Wextra -Wshadow -Werror
                       -Wno-missing-field-initializers)
set_source_files_properties(base/random.cpp PROPERTIES COMPILE_OPTIONS -O3) # vectorises the noise
