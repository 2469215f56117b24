# Pads the file APPLICATION to the slot, as application.bin. One that could not start is refused.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${APPLICATION}")

file(SIZE "${APPLICATION}" size)
if(size GREATER bytes)
  message(FATAL_ERROR "${APPLICATION} has ${size} bytes, and the slot ${bytes}: see APPLICATION_KB")
endif()

# The second word of the vector table, little-endian.
file(READ "${APPLICATION}" word OFFSET 4 LIMIT 4 HEX)
set(offset -1)
if(word MATCHES "^(..)(..)(..)(..)")
  math(EXPR offset "0x${CMAKE_MATCH_4}${CMAKE_MATCH_3}${CMAKE_MATCH_2}${CMAKE_MATCH_1} - ${slot}")
endif()
if(offset LESS 8 OR offset GREATER_EQUAL size)
  message(FATAL_ERROR "The reset vector of ${APPLICATION} does not point into it. Link it with its "
    "vector table at ${slot}, and convert it with `objcopy -O binary`.")
endif()

add_custom_target(application ALL BYPRODUCTS application.bin VERBATIM COMMAND "${CMAKE_OBJCOPY}"
  -I binary -O binary --gap-fill 0xff --pad-to ${bytes} "${APPLICATION}" application.bin)

# So that the example's own application.bin is made again once APPLICATION is unset.
file(REMOVE "${PROJECT_BINARY_DIR}/application.elf")
