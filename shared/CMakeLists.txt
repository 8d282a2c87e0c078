tilewright_sources(sources *.cpp)
add_library(shared STATIC ${sources})
target_include_directories(shared PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(shared PUBLIC nlohmann_json::nlohmann_json PRIVATE ZLIB::ZLIB)
# Fused multiply-adds round differently, and a seed must mean the same on every machine.
target_compile_options(shared PUBLIC -ffp-contract=off -Wall -Wextra -Wshadow -Werror
                       -Wno-missing-field-initializers)
set_source_files_properties(base/random.cpp PROPERTIES COMPILE_OPTIONS -O3) # vectorises the noise
set_source_files_properties(score/variety.cpp training/adam.cpp PROPERTIES COMPILE_OPTIONS "-O3;-fno-math-errno")
if(EMSCRIPTEN)
  # Every visitor downloads all of this, so only what has a hot loop is compiled for speed.
  tilewright_sources(hot base/random.cpp level/level.cpp engine/board.cpp engine/flood.cpp engine/frontier.cpp
                     engine/push_bound.cpp engine/world_*.cpp sim/camera.cpp sim/simulation.cpp judge/floor.cpp
                     judge/measures.cpp judge/pair_rules.cpp score/patterns.cpp render/image.cpp render/render.cpp
                     model/decoder_state.cpp
                     planner/sight.cpp planner/sketch.cpp planner/legs.cpp planner/draft.cpp planner/filling.cpp planner/windows.cpp)
  tilewright_sources(warm level/level_reader.cpp engine/collecting.cpp engine/state_graph.cpp sim/run_search.cpp
                     judge/judge.cpp repair/local_repair.cpp repair/route_search.cpp score/reference.cpp
                     corpus/pattern_solver.cpp model/*_sampler.cpp study/estimate.cpp planner/route.cpp
                     planner/placement.cpp corpus/look.cpp sim/clumsy_player.cpp)
  list(REMOVE_ITEM sources ${hot} ${warm})
  set_source_files_properties(${warm} PROPERTIES COMPILE_OPTIONS -Os)
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -Oz)
  target_compile_options(shared PRIVATE -flto -fno-rtti)
endif()
