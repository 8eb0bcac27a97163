# find_package(plyweight REQUIRED PATHS <this folder>) gives plyweight::plyweight, and on the host
# plyweight::shared. The compiler's flags pick the library; setting PLYWEIGHT_CORE overrides them.

function(_plyweight_pick_core)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  get_directory_property(options COMPILE_OPTIONS)
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  set(probe "${CMAKE_BINARY_DIR}/CMakeFiles/plyweight-core.cpp")
  if("C" IN_LIST languages)
    set(probe "${CMAKE_BINARY_DIR}/CMakeFiles/plyweight-core.c")
  endif()
  set(cores cortex-m4f cortex-m4 cortex-m0 rv32imc)
  set(tests
    "__ARM_ARCH_PROFILE == 'M' && defined(__ARM_PCS_VFP)"
    "defined(__ARM_ARCH_7EM__)"
    "__ARM_ARCH_PROFILE == 'M'"
    "__riscv_xlen == 32 && defined(__riscv_float_abi_soft)")
  foreach(core test IN ZIP_LISTS cores tests)
    file(WRITE "${probe}" "#if !(${test})\n#error another core\n#endif\nint plyweight_probe;\n")
    try_compile(PLYWEIGHT_MATCHES "${CMAKE_BINARY_DIR}" "${probe}" COMPILE_DEFINITIONS ${options})
    if(PLYWEIGHT_MATCHES)
      set(PLYWEIGHT_CORE ${core} PARENT_SCOPE)
      return()
    endif()
  endforeach()
  if(CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "The compiler's flags name no core that Plyweight's kit has. Set PLYWEIGHT_CORE to one of: ${cores}")
  endif()
  set(PLYWEIGHT_CORE host PARENT_SCOPE)
endfunction()

if(TARGET plyweight::plyweight)
  return()
endif()
if(NOT PLYWEIGHT_CORE)
  _plyweight_pick_core()
endif()

add_library(plyweight::plyweight STATIC IMPORTED)
set_target_properties(plyweight::plyweight PROPERTIES
  IMPORTED_LOCATION "${CMAKE_CURRENT_LIST_DIR}/lib/${PLYWEIGHT_CORE}/libplyweight.a"
  INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_LIST_DIR}/include")
if(PLYWEIGHT_CORE STREQUAL host)
  add_library(plyweight::shared SHARED IMPORTED)
  set_target_properties(plyweight::shared PROPERTIES
    IMPORTED_LOCATION "${CMAKE_CURRENT_LIST_DIR}/lib/host/libplyweight${CMAKE_SHARED_LIBRARY_SUFFIX}"
    IMPORTED_NO_SONAME TRUE
    INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_LIST_DIR}/include")
else()
  # Functions that are never called then cost no flash.
  set_target_properties(plyweight::plyweight PROPERTIES INTERFACE_LINK_OPTIONS "LINKER:--gc-sections")
endif()
