cmake_minimum_required(VERSION 3.20)
project(score LANGUAGES CXX)

find_package(suffice REQUIRED COMPONENTS scoring)
add_executable(score score.cpp)
target_link_libraries(score PRIVATE suffice::scoring)

enable_testing()
add_test(NAME score COMMAND score ${CMAKE_BINARY_DIR})
