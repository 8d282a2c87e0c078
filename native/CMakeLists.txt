find_package(Protobuf CONFIG REQUIRED) # before ONNX, which relies on its targets
find_package(ONNX REQUIRED)
find_package(onnxruntime REQUIRED)
find_package(Torch REQUIRED)
find_package(CLI11 REQUIRED)
find_package(indicators REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)
find_path(HTTPLIB_INCLUDE httplib.h REQUIRED) # its CMake package would bring in TLS

# What every command needs: files, progress, ONNX Runtime and the command line's frame.
tilewright_sources(sources io/*.cpp site/*.cpp onnx/runtime.cpp cli/command.cpp cli/level_input.cpp)
add_library(native STATIC ${sources})
target_link_libraries(native PUBLIC shared Threads::Threads
                      PRIVATE onnxruntime::onnxruntime CLI11::CLI11 indicators::indicators PNG::PNG)
target_compile_definitions(native PRIVATE TILEWRIGHT_VERSION="${PROJECT_VERSION}")

# The build tree is laid out like an installed one, so the program finds its data in one way only.
set(data "${PROJECT_BINARY_DIR}/../share/tilewright")
file(MAKE_DIRECTORY "${data}")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/assets" "${data}/assets" SYMBOLIC)
file(CREATE_LINK ../../site "${data}/site" SYMBOLIC)

tilewright_sources(sources train/*.cpp experiment/*.cpp onnx/writer.cpp)
add_library(training STATIC ${sources})
target_link_libraries(training PUBLIC native torch PRIVATE ONNX::onnx ONNX::onnx_proto)

# Loading LibTorch takes a fifth of a second, so the commands that need it are a program of their own,
# which `tilewright` hands over to.
tilewright_sources(sources cli/training/*.cpp)
add_executable(tilewright-train ${sources})
target_link_libraries(tilewright-train PRIVATE training)

tilewright_sources(sources cli/everyday/*.cpp)
add_executable(tilewright ${sources})
target_link_libraries(tilewright PRIVATE native)
target_include_directories(tilewright SYSTEM PRIVATE "${HTTPLIB_INCLUDE}")
add_dependencies(tilewright tilewright-train)
