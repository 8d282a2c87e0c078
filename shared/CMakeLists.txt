tilewright_sources(sources *.cpp)
add_library(shared STATIC ${sources})
target_include_directories(shared PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(shared PUBLIC nlohmann_json::nlohmann_json PRIVATE ZLIB::ZLIB)
# Fused multiply-adds round differently, and a seed must mean the same on every machine.
target_compile_options(shared PUBLIC -ffp-contract=off -Wall -Wextra -Wshadow -Werror
                       -Wno-missing-field-initializers)
set_source_files_properties(base/random.cpp PROPERTIES COMPILE_OPTIONS -O3) # vectorises the noise
if(EMSCRIPTEN)
  # Every visitor downloads these, and no loop of theirs is hot.
  tilewright_sources(cold base/json.cpp base/table.cpp game/arcs.cpp game/measure.cpp game/moves.cpp game/rules_text.cpp
                     engine/engine.cpp engine/turns.cpp judge/reasons.cpp repair/annealing.cpp score/scores_text.cpp
                     definition/*.cpp render/art.cpp render/contact_sheet.cpp import/*.cpp model/family.cpp model/job.cpp
                     model/model.cpp link/document.cpp link/link.cpp study/*.cpp)
  list(FILTER cold EXCLUDE REGEX "estimate.cpp")
  set_source_files_properties(${cold} PROPERTIES COMPILE_OPTIONS -Oz)
endif()
