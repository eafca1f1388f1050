# The debug information of lathe.h, built into the tools. It describes the built-in kinds even where
# no script uses them, and outlasts the stripping of `lathe`.
file(GLOB api_headers include/lathe.h include/lathe/*.h)
add_custom_command(OUTPUT api_layouts.o
                   COMMAND ${CMAKE_C_COMPILER} -g -fno-eliminate-unused-debug-types -c
                           -x c ${CMAKE_SOURCE_DIR}/include/lathe.h -o api_layouts.o
                   DEPENDS ${api_headers} VERBATIM)
lathe_embed(tools api_layouts ${CMAKE_BINARY_DIR}/api_layouts.o)
