find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
pybind11_add_module(_core MODULE NO_EXTRAS ${sources})
suffice_configure(_core)
suffice_unite(_core ${sources})
if(NOT MSVC)
  target_compile_options(_core PRIVATE -O1)  # the bindings only convert arguments
endif()
target_compile_definitions(_core PRIVATE SUFFICE_VERSION="${PROJECT_VERSION}")
target_link_libraries(_core PRIVATE suffice::suffice)
install(TARGETS _core DESTINATION suffice)
