# Needs Clang. libFuzzer's usual macro tells the loader to skip the comparison of checksums.
target_compile_options(suffice_scoring PRIVATE -fsanitize=fuzzer-no-link)
target_compile_definitions(suffice_scoring PRIVATE FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)

add_executable(suffice_fuzz_load load.cpp mutate.cpp)
target_include_directories(suffice_fuzz_load SYSTEM PRIVATE ${PROJECT_SOURCE_DIR}/third_party/json)
target_link_libraries(suffice_fuzz_load PRIVATE suffice::scoring)
target_link_options(suffice_fuzz_load PRIVATE -fsanitize=fuzzer)

add_executable(suffice_fuzz_seeds seeds.cpp)
target_link_libraries(suffice_fuzz_seeds PRIVATE suffice::scoring)
