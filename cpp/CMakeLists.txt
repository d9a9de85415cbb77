# In a wheel, the headers and libraries go inside the package.
if(SKBUILD)
  set(prefix suffice/)
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS units.txt)

# Settings for every target that compiles against the private headers in src/.
function(suffice_configure target)
  set(root ${PROJECT_SOURCE_DIR})
  target_compile_features(${target} PUBLIC cxx_std_17)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_include_directories(${target} PRIVATE ${root}/cpp/include ${root}/cpp/src)
  target_include_directories(${target} SYSTEM PRIVATE
    ${root}/third_party/eigen ${root}/third_party/xsimd)
  # Renaming Eigen's namespace keeps its templates apart from an application's own Eigen.
  target_compile_definitions(${target} PRIVATE
    Eigen=SufficeEigen EIGEN_DONT_PARALLELIZE EIGEN_MAX_ALIGN_BYTES=64
    EIGEN_MAX_STATIC_ALIGN_BYTES=16)
  if(MSVC)
    target_compile_definitions(${target} PRIVATE NOMINMAX _CRT_SECURE_NO_WARNINGS)
    target_compile_options(${target} PRIVATE /W3 /bigobj /utf-8 $<$<BOOL:${SUFFICE_WERROR}>:/WX>)
    # The older handling of lambdas takes a local constant for a variable.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:MSVC>:/Zc:lambda>)
  else()
    # Multiply-adds fuse only where the source says so, so a value never depends on which
    # copy of a loop computed it.
    target_compile_options(${target} PRIVATE
      -ffp-contract=off -fno-math-errno
      "$<$<BOOL:${SUFFICE_WERROR}>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Werror>")
    # Inside an application that sets no build type, the library is optimised all the same.
    target_compile_options(${target} PRIVATE "$<$<CONFIG:>:-O3;-DNDEBUG>")
  endif()
  if(SUFFICE_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_link_options(${target} PUBLIC -fsanitize=address,undefined)
  endif()
endfunction()

# Compiles each folder of the target's sources as one unit, or the folders on one line of units.txt.
# Most of the time that a single file takes goes to templates that its neighbours instantiate too.
function(suffice_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SUFFICE_UNITY} UNITY_BUILD_MODE GROUP)
  if(SUFFICE_UNITY)  # a local may share its name with a constant of another file
    target_compile_options(${target} PRIVATE
      "$<$<CXX_COMPILER_ID:GNU>:-Wno-shadow;-Wshadow=local;-Wno-subobject-linkage>"
      $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-shadow>)
  endif()
  file(STRINGS ${PROJECT_SOURCE_DIR}/cpp/units.txt shared REGEX "^cpp")
  foreach(source IN LISTS ARGN)
    get_filename_component(folder ${source} DIRECTORY)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${folder})
    foreach(line IN LISTS shared)
      separate_arguments(line)
      if(folder IN_LIST line)
        list(GET line 0 folder)
      endif()
    endforeach()
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# A static library, known to users as suffice::<name>.
function(suffice_add_library target name export)
  add_library(${target} STATIC ${ARGN})
  add_library(suffice::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  suffice_configure(${target})
  suffice_unite(${target} ${ARGN})
  target_include_directories(${target} INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${prefix}include>)
  install(TARGETS ${target} EXPORT ${export} DESTINATION ${prefix}lib)
  install(EXPORT ${export} NAMESPACE suffice:: DESTINATION ${prefix}lib/cmake/suffice)
endfunction()

file(GLOB kernels CONFIGURE_DEPENDS src/simd/*.cpp)
file(GLOB scoring CONFIGURE_DEPENDS
  src/scoring/*.cpp src/base/dispatch.cpp src/base/finite.cpp src/base/message.cpp src/base/view.cpp)
list(FILTER scoring EXCLUDE REGEX "/transform.cpp$")
suffice_add_library(suffice_scoring scoring suffice-scoring-targets ${scoring})
target_include_directories(suffice_scoring SYSTEM PRIVATE ${PROJECT_SOURCE_DIR}/third_party/json)

if(NOT SUFFICE_SCORING_ONLY)
  find_package(OpenMP REQUIRED COMPONENTS CXX)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
  list(REMOVE_ITEM sources ${kernels} ${scoring})
  suffice_add_library(suffice suffice suffice-targets ${sources})
  target_link_libraries(suffice PUBLIC suffice::scoring PRIVATE OpenMP::OpenMP_CXX)
endif()

# The files in src/simd are compiled once per instruction set; base/dispatch.hpp chooses at run time.
function(suffice_add_kernels level)
  add_library(suffice_${level} OBJECT ${kernels})
  suffice_configure(suffice_${level})
  # In one unit the compiler would inline the kernels differently, so they share only a header.
  set_target_properties(suffice_${level} PROPERTIES UNITY_BUILD OFF)
  if(SUFFICE_UNITY)
    target_precompile_headers(suffice_${level} PRIVATE <xsimd/xsimd.hpp>)
  endif()
  target_compile_definitions(suffice_${level} PRIVATE SUFFICE_LEVEL=${level})
  target_compile_options(suffice_${level} PRIVATE ${ARGN})
  if(SUFFICE_SANITIZE)
    # Tracking the scope of each vector would keep it out of a register, and make a kernel 14 times
    # as slow. Every access to the kernels' arrays is still checked.
    target_compile_options(suffice_${level} PRIVATE -O2 -fno-sanitize-address-use-after-scope)
  endif()
  target_sources(suffice_scoring PRIVATE $<TARGET_OBJECTS:suffice_${level}>)
endfunction()

include(CheckCXXSourceCompiles)
check_cxx_source_compiles("
  #if !defined(__x86_64__) && !defined(_M_X64)
  #error
  #endif
  int main() {}" SUFFICE_X86_64)

suffice_add_kernels(baseline)
if(SUFFICE_X86_64 AND MSVC)
  suffice_add_kernels(avx2 /arch:AVX2)
  suffice_add_kernels(avx512 /arch:AVX512)
elseif(SUFFICE_X86_64)
  suffice_add_kernels(avx2 -mavx2 -mfma)
  # GCC 12 warns about the undefined lanes in its own AVX-512 header (its bug 105593).
  suffice_add_kernels(avx512 -mavx2 -mfma -mavx512f -mavx512cd -mavx512dq
    "$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized;-Wno-uninitialized>")
endif()

include(CMakePackageConfigHelpers)
configure_file(suffice-config.cmake.in suffice-config.cmake @ONLY)
write_basic_package_version_file(suffice-config-version.cmake COMPATIBILITY SameMajorVersion)
install(DIRECTORY include/suffice DESTINATION ${prefix}include)
install(FILES
  ${CMAKE_CURRENT_BINARY_DIR}/suffice-config.cmake
  ${CMAKE_CURRENT_BINARY_DIR}/suffice-config-version.cmake
  DESTINATION ${prefix}lib/cmake/suffice)
