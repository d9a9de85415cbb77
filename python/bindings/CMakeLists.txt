find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

# These convert single rows for a Scorer, where their own time counts. The others only pass on
# arguments, and need little optimisation.
file(GLOB hot bindings.cpp encoding.cpp model.cpp)
file(GLOB cold CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM cold ${hot})

add_library(suffice_row_bindings OBJECT ${hot})
suffice_configure(suffice_row_bindings)
suffice_unite(suffice_row_bindings ${hot})
target_link_libraries(suffice_row_bindings PRIVATE pybind11::module)

# The linker keeps the first copy of an inline function, so the optimised objects come first.
pybind11_add_module(_core MODULE NO_EXTRAS $<TARGET_OBJECTS:suffice_row_bindings> ${cold})
suffice_configure(_core)
suffice_unite(_core ${cold})
if(NOT MSVC)
  target_compile_options(suffice_row_bindings PRIVATE -O2)
  target_compile_options(_core PRIVATE -O1)
endif()
target_compile_definitions(_core PRIVATE SUFFICE_VERSION="${PROJECT_VERSION}")
target_link_libraries(_core PRIVATE suffice::suffice)
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  set_source_files_properties(allocation.cpp PROPERTIES COMPILE_DEFINITIONS SUFFICE_WRAP_ALLOCATION)
  target_link_options(_core PRIVATE LINKER:--wrap=malloc,--wrap=_Znwm)
endif()
install(TARGETS _core DESTINATION suffice)
