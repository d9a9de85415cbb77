# An application outside the project. It uses an installed suffice (-DCMAKE_PREFIX_PATH=... or
# -Dsuffice_DIR=...), or the source tree if -DSUFFICE_SOURCE=... is given.
cmake_minimum_required(VERSION 3.20)
project(consumer LANGUAGES CXX)

if(SUFFICE_SOURCE)
  add_subdirectory(${SUFFICE_SOURCE} suffice EXCLUDE_FROM_ALL)
elseif(SUFFICE_SCORING_ONLY)
  find_package(suffice 0.1 REQUIRED COMPONENTS scoring)
else()
  find_package(suffice 0.1 REQUIRED)
endif()
enable_testing()

add_executable(score score.cpp)
target_link_libraries(score PRIVATE suffice::scoring)
if(SUFFICE_SCORING_ONLY)
  return()
endif()

# The application's own Eigen: the system's if there is one, and with other settings in any case.
find_path(EIGEN_FOLDER Eigen/Dense PATH_SUFFIXES eigen3
  PATHS ${CMAKE_CURRENT_SOURCE_DIR}/../../third_party/eigen NO_CMAKE_FIND_ROOT_PATH REQUIRED)
add_executable(fit fit.cpp)
target_include_directories(fit SYSTEM PRIVATE ${EIGEN_FOLDER})
target_compile_definitions(fit PRIVATE EIGEN_MAX_ALIGN_BYTES=0 EIGEN_DEFAULT_DENSE_INDEX_TYPE=int)
target_link_libraries(fit PRIVATE suffice::suffice)

add_test(NAME fit COMMAND fit model.json)
add_test(NAME score COMMAND score model.json)
set_tests_properties(fit PROPERTIES FIXTURES_SETUP model)
set_tests_properties(score PROPERTIES FIXTURES_REQUIRED model)
