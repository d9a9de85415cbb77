find_package(OpenMP REQUIRED COMPONENTS CXX)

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
    target_compile_definitions(${target} PRIVATE NOMINMAX)
    target_compile_options(${target} PRIVATE /W3 /bigobj /utf-8 $<$<BOOL:${SUFFICE_WERROR}>:/WX>)
  else()
    # Multiply-adds fuse only where the source says so, so a value never depends on which
    # copy of a loop computed it.
    target_compile_options(${target} PRIVATE
      -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow
      $<$<BOOL:${SUFFICE_WERROR}>:-Werror>)
  endif()
  if(SUFFICE_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_link_options(${target} PUBLIC -fsanitize=address,undefined)
  endif()
endfunction()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
file(GLOB kernels CONFIGURE_DEPENDS src/simd/*.cpp)
list(REMOVE_ITEM sources ${kernels})

add_library(suffice STATIC ${sources})
add_library(suffice::suffice ALIAS suffice)
suffice_configure(suffice)
target_include_directories(suffice INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(suffice PRIVATE OpenMP::OpenMP_CXX)

# The files in src/simd are compiled once per instruction set; base/dispatch.hpp chooses at run time.
function(suffice_add_kernels level)
  add_library(suffice_${level} OBJECT ${kernels})
  suffice_configure(suffice_${level})
  target_compile_definitions(suffice_${level} PRIVATE SUFFICE_LEVEL=${level})
  target_compile_options(suffice_${level} PRIVATE ${ARGN})
  target_sources(suffice PRIVATE $<TARGET_OBJECTS:suffice_${level}>)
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
