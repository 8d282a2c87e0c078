# `cmake --install` and CPack. The result needs nothing of the checkout or its tools, and can be moved.
set(own_libraries lib/tilewright)
set(own_data share/tilewright)

# Linked in at once: the room that CMake would leave for it means "the working folder" to the loader.
set_target_properties(tilewright tilewright-train PROPERTIES INSTALL_RPATH "$ORIGIN/../${own_libraries}"
                      BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS tilewright tilewright-train RUNTIME_DEPENDENCY_SET libraries RUNTIME DESTINATION bin)

# Of the libraries that the programs load, those of the tools' prefix go along; the C library does not.
if(POLICY CMP0207)
  install(CODE "cmake_policy(SET CMP0207 NEW)")
endif()
list(GET CMAKE_PREFIX_PATH 0 prefix)
install(RUNTIME_DEPENDENCY_SET libraries DESTINATION ${own_libraries}
        PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|util)\\.so")
# oneMKL picks its kernels for the processor at run time, so no program names them.
file(GLOB kernels "${prefix}/lib/libmkl_def.so.*" "${prefix}/lib/libmkl_mc3.so.*"
     "${prefix}/lib/libmkl_avx*.so.*" "${prefix}/lib/libmkl_vml_*.so.*")
install(FILES ${kernels} DESTINATION ${own_libraries})

install(DIRECTORY "${PROJECT_SOURCE_DIR}/assets" "${PROJECT_BINARY_DIR}/../site" DESTINATION ${own_data})
install(FILES README.md LICENSE NOTICE.md DESTINATION share/doc/tilewright)
install(DIRECTORY docs DESTINATION share/doc/tilewright)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}/..")
set(CPACK_PACKAGE_FILE_NAME "tilewright-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
include(CPack)
