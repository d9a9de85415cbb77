find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
pybind11_add_module(_core MODULE NO_EXTRAS ${sources})
suffice_configure(_core)
suffice_unite(_core ${sources})
# They are compiled last, so as one unit they would leave all but one processor idle.
set_target_properties(_core PROPERTIES UNITY_BUILD_MODE BATCH UNITY_BUILD_BATCH_SIZE 8)
if(NOT MSVC)
  target_compile_options(_core PRIVATE -O1)  # the bindings only convert arguments
endif()
target_compile_definitions(_core PRIVATE SUFFICE_VERSION="${PROJECT_VERSION}")
target_link_libraries(_core PRIVATE suffice::suffice)
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  set_source_files_properties(allocation.cpp PROPERTIES COMPILE_DEFINITIONS SUFFICE_WRAP_ALLOCATION)
  target_link_options(_core PRIVATE LINKER:--wrap=malloc,--wrap=_Znwm)
endif()
install(TARGETS _core DESTINATION suffice)
