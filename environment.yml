# ./run installs each "# group:" into its own prefix under .tools/, because Emscripten and the
# linters need different LLVM versions. `./run` and `./run site` need the first group only.
name: tilewright
channels:
  - conda-forge
dependencies:
  # group: site
  - emscripten=3.1.58
  - cmake=4.4.4
  - ninja=1.13.2
  - nodejs=26.10.0
  - nlohmann_json=3.12.0
  - doctest=2.5.2
  - font-ttf-roboto=3.015
  - fonttools=4.67.0
  # group: native
  - cxx-compiler=2.0.0
  - cmake=4.4.4
  - ninja=1.13.2
  - libtorch=2.14.1=cpu*
  - libonnx=1.22.0
  - onnxruntime-cpp=1.24.2=*cpu
  - libprotobuf=7.35.1
  - nlohmann_json=3.12.0
  - doctest=2.5.2
  - cli11=2.7.2
  - indicators=2.3
  - libpng=1.6.59
  - zlib=1.3.2
  - clang-tools=22.1.0
  - clang-22=22.1.0 # the built-in headers that clang-tidy needs
  - shellcheck=0.11.0
  - cpp-httplib=0.43.2
  # group: fuzz
  - clangxx=22.1.0
  - compiler-rt=22.1.0
  - cmake=4.4.4
  - ninja=1.13.2
  - nlohmann_json=3.12.0
  - doctest=2.5.2
  - zlib=1.3.2
