file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(suffice_tests ${sources})
suffice_configure(suffice_tests)
suffice_unite(suffice_tests ${sources})
# With recent Clang, doctest would name each test by its line, which is not unique in a folder.
target_compile_definitions(suffice_tests PRIVATE DOCTEST_COUNTER=__COUNTER__)
target_compile_options(suffice_tests PRIVATE $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-pedantic>)
target_include_directories(suffice_tests PRIVATE .)
target_include_directories(suffice_tests SYSTEM PRIVATE ${PROJECT_SOURCE_DIR}/third_party/doctest)
target_link_libraries(suffice_tests PRIVATE suffice::suffice)
if(NOT MSVC)
  target_compile_options(suffice_tests PRIVATE -O0)  # the tests are slow to compile, not to run
endif()

foreach(level baseline avx2 avx512)
  add_test(NAME core_${level} COMMAND suffice_tests)
  set_tests_properties(core_${level} PROPERTIES ENVIRONMENT SUFFICE_SIMD=${level})
endforeach()
