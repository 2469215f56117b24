cmake_minimum_required(VERSION 3.21)
project(bootloader C)

find_package(pqm4 0.1 REQUIRED)

set(PUBLIC_KEY "${PROJECT_SOURCE_DIR}/public.key" CACHE FILEPATH "Raw: ML-DSA-87, or HSS with SHA-256")
set(BOARD qemu CACHE STRING "qemu, or stm32f4")
set(APPLICATION "" CACHE FILEPATH "Your own application: a .bin that is linked for the slot")
set(APPLICATION_KB 512 CACHE STRING "The application is padded to this size, and signed whole")
set(qemu "${PROJECT_SOURCE_DIR}/../qemu")

if(BOARD STREQUAL "qemu")
  set(flash 0)
  set(board "${qemu}/board.c")
elseif(BOARD STREQUAL "stm32f4")
  set(flash 0x08000000)
  set(board stm32f4.c)
  add_compile_definitions(BOARD_MHZ=168)
else()
  message(FATAL_ERROR "BOARD is '${BOARD}', and not qemu or stm32f4")
endif()
math(EXPR slot "${flash} + 64 * 1024" OUTPUT_FORMAT HEXADECIMAL)
math(EXPR bytes "${APPLICATION_KB} * 1024")
math(EXPR end "${slot} + ${bytes}")

# The key chooses the scheme. One of HSS has its levels, its tree's type and its one-time type.
if(NOT EXISTS "${PUBLIC_KEY}")
  message(FATAL_ERROR "There is no ${PUBLIC_KEY}. `pqm4 key FILE --raw public.key` makes it from "
    "PEM or DER, and -DPUBLIC_KEY names another file.")
endif()
file(READ "${PUBLIC_KEY}" key HEX)
file(SIZE "${PUBLIC_KEY}" key_bytes)
if(key_bytes EQUAL 60 AND key MATCHES "^0000000[1-8]0000000[5-9]0000000[1-4]")
  add_compile_definitions(WITH_LMS)
elseif(NOT key_bytes EQUAL 2592)
  message(FATAL_ERROR "${PUBLIC_KEY} is not a raw public key of ML-DSA-87, or of HSS with SHA-256. "
    "`pqm4 key FILE --raw OUT` makes one from PEM or DER.")
endif()
string(REGEX REPLACE "(..)" "0x\\1," key "${key}")
file(CONFIGURE OUTPUT public_key.inc CONTENT "${key}\n")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${PUBLIC_KEY}")

add_compile_options(${pqm4_MACHINE} -Os -g -Wall -Wextra -ffunction-sections -fdata-sections)
add_link_options(${pqm4_MACHINE} -nostartfiles -Wl,--gc-sections)
include_directories("${qemu}" "${PROJECT_BINARY_DIR}")

# Makes NAME.elf at an address, and NAME.bin, which is padded up to another.
function(add_image name from to)
  add_executable(${name}.elf ${name}.c "${board}")
  target_link_options(${name}.elf PRIVATE -Wl,--defsym=__flash=${from} "-Wl,-T,${qemu}/link.ld")
  add_custom_command(TARGET ${name}.elf POST_BUILD BYPRODUCTS ${name}.bin VERBATIM COMMAND
    "${CMAKE_OBJCOPY}" -O binary --gap-fill 0xff --pad-to ${to} ${name}.elf ${name}.bin)
endfunction()

if(APPLICATION)
  include(own_application.cmake)
else()
  add_image(application ${slot} ${end})
  add_custom_target(application DEPENDS application.elf)
endif()
add_image(bootloader ${flash} ${slot})
target_compile_definitions(bootloader.elf PRIVATE SLOT_ADDRESS=${slot}u APPLICATION_BYTES=${bytes})
target_link_libraries(bootloader.elf PRIVATE pqm4::pqm4)

# All that the chip holds. You sign application.bin, and put the result in application.sig.
add_custom_target(image DEPENDS bootloader.elf VERBATIM COMMAND
  "${CMAKE_COMMAND}" -E cat bootloader.bin application.bin application.sig > flash.bin)
add_dependencies(image application)

if(BOARD STREQUAL "qemu")
  add_custom_target(run DEPENDS image VERBATIM COMMAND
    qemu-system-arm -machine mps2-an386 -display none -semihosting -kernel flash.bin)
else()
  set(VBOARD "${PROJECT_SOURCE_DIR}/../../build/vboard" CACHE FILEPATH "What `make vboard` builds")
  add_custom_target(run DEPENDS image VERBATIM COMMAND "${VBOARD}" flash.bin)
endif()
