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
  tilewright_sources(cold link/document.cpp link/link.cpp import/*.cpp game/game_file.cpp render/art.cpp render/sheet.cpp
                     study/*sheets.cpp study/cells.cpp study/lesson.cpp study/results.cpp study/score_rows.cpp study/stage.cpp
                     judge/scores_text.cpp model/job.cpp model/model.cpp base/json.cpp base/table.cpp)
  set_source_files_properties(${cold} PROPERTIES COMPILE_OPTIONS -Oz)
endif()
