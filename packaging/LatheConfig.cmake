# find_package(Lathe) gives these targets:
#   Lathe::Headers  lathe.h, for code that a game will link
#   Lathe::Runtime  lathe.h and the runtime, for a program of your own
#   Lathe::lathe    the `lathe` command
if(TARGET Lathe::Headers)
  return()
endif()
get_filename_component(_lathe_prefix "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(_lathe_prefix "${_lathe_prefix}/../../.." ABSOLUTE)

add_library(Lathe::Headers INTERFACE IMPORTED)
set_target_properties(Lathe::Headers PROPERTIES
                      INTERFACE_INCLUDE_DIRECTORIES "${_lathe_prefix}/include"
                      INTERFACE_COMPILE_FEATURES c_std_11)

# SDL2 and OpenGL go by their players' names, so their -dev packages are not needed.
add_library(Lathe::Runtime STATIC IMPORTED)
set_target_properties(Lathe::Runtime PROPERTIES
                      IMPORTED_LOCATION "${_lathe_prefix}/lib/liblathe.a"
                      INTERFACE_LINK_LIBRARIES "Lathe::Headers;-l:libSDL2-2.0.so.0;-l:libGL.so.1;m")

add_executable(Lathe::lathe IMPORTED)
set_target_properties(Lathe::lathe PROPERTIES IMPORTED_LOCATION "${_lathe_prefix}/bin/lathe")
unset(_lathe_prefix)
