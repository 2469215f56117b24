# The target pqm4::pqm4: the bundle's sources, compiled with the flags of the project that adds
# this directory. A checkout first makes its bundle, with make and Python; a bundle needs neither.
cmake_minimum_required(VERSION 3.18...3.31)
project(pqm4 LANGUAGES C)

option(PQM4_PORTABLE "The portable C on any processor" OFF)
option(PQM4_PREFER_SIZE "The smallest code instead of the quickest" OFF)
option(PQM4_FP_REGISTERS "Let the assembly keep integers in FP registers" OFF)
set(PQM4_PROGRESS_HOOK "" CACHE STRING "A function of yours that long calls reach")

set(bundle "${CMAKE_CURRENT_SOURCE_DIR}")
if(EXISTS "${bundle}/mk/place_bundle.py")
  find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
  set(for_arm "")
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT PQM4_PORTABLE AND
     "${CMAKE_C_COMPILER};${CMAKE_C_COMPILER_TARGET};${CMAKE_C_FLAGS}" MATCHES "eabi|cortex-m")
    set(for_arm --compiler "${CMAKE_C_COMPILER}")
  endif()
  message(STATUS "pqm4: making the bundle, unless it is up to date")
  execute_process(
    COMMAND "${Python3_EXECUTABLE}" -B "${bundle}/mk/place_bundle.py" "${PROJECT_BINARY_DIR}" ${for_arm}
    OUTPUT_VARIABLE inputs OUTPUT_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "pqm4: could not make the bundle")
  endif()
  string(REPLACE "\n" ";" inputs "${inputs}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs})
  set(bundle "${PROJECT_BINARY_DIR}/pqm4-bundle")
endif()

file(GLOB sources "${bundle}/src/*.c")
add_library(pqm4 STATIC ${sources})
add_library(pqm4::pqm4 ALIAS pqm4)
target_include_directories(pqm4 PUBLIC "${bundle}/include")

foreach(name PQM4_PORTABLE PQM4_PREFER_SIZE PQM4_FP_REGISTERS)
  if(${name})
    target_compile_definitions(pqm4 PUBLIC ${name})
  endif()
endforeach()
if(PQM4_PROGRESS_HOOK)
  target_compile_definitions(pqm4 PUBLIC PQM4_PROGRESS_HOOK=${PQM4_PROGRESS_HOOK})
endif()

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  # With no build type, CMake does not optimise. This comes first, so the project's own -O wins.
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    string(PREPEND CMAKE_C_FLAGS "-O2 ")
  endif()
  # As C, because the assembly must see the same flags, and projects seldom set CMAKE_ASM_FLAGS.
  file(GLOB assembly "${bundle}/src/*.S")
  set_source_files_properties(${assembly} PROPERTIES LANGUAGE C COMPILE_OPTIONS
    "-xassembler-with-cpp;$<$<NOT:$<C_COMPILER_ID:GNU>>:-Wno-unused-command-line-argument>")
  target_sources(pqm4 PRIVATE ${assembly})
  target_compile_options(pqm4 PRIVATE -ffunction-sections -fdata-sections
    $<$<BOOL:${PQM4_PREFER_SIZE}>:-Os>)
endif()
