cmake_minimum_required(VERSION 3.22)
project(Lathe C CXX)

option(LATHE_WERROR "Treat warnings as errors" OFF)
option(LATHE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo)
endif()
string(REPLACE "-DNDEBUG" "" CMAKE_C_FLAGS_RELWITHDEBINFO "${CMAKE_C_FLAGS_RELWITHDEBINFO}")
set(CMAKE_C_STANDARD 17)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_VISIBILITY_PRESET hidden) # Scripts see only what lathe.h declares.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-fmacro-prefix-map=${CMAKE_SOURCE_DIR}/=) # Assertions do not say where Lathe lay.
add_compile_options(-ffp-contract=off) # Sums give the same bits on every processor.
add_compile_options(-Wall -Wextra $<$<BOOL:${LATHE_WERROR}>:-Werror>)
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  # Or else it clears a struct of 100 bytes with `rep stos`, which is slow to start.
  add_compile_options($<$<COMPILE_LANGUAGE:C>:-mstringop-strategy=libcall>)
endif()
if(LATHE_SANITIZE)
  add_compile_options(-O1 -fsanitize=address,undefined -fno-sanitize-recover -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
  add_compile_definitions(LATHE_SLOW_CHECKS)
endif()
include(cmake/Fuzz.cmake)

find_package(PkgConfig REQUIRED)
pkg_check_modules(RUNTIME REQUIRED IMPORTED_TARGET sdl2 gl freetype2 harfbuzz)
find_path(STB_HEADERS stb/stb_ds.h REQUIRED) # Few systems have it as a library.
find_path(CGLM_HEADERS cglm/cglm.h REQUIRED) # Its inline functions alone are used.
pkg_check_modules(TOOLS REQUIRED IMPORTED_TARGET gio-2.0 expat tomlplusplus libdw libelf freetype2)
pkg_check_modules(UNPACKING REQUIRED IMPORTED_TARGET zlib libzstd minizip)
pkg_check_modules(SUBSET REQUIRED IMPORTED_TARGET harfbuzz-subset)

# Object libraries, because built-in kinds register themselves and nothing else refers to them.
function(lathe_library name)
  list(TRANSFORM ARGN REPLACE "(.+)" "src/\\1/*.c;src/\\1/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "/(web|windows|player|libraries)/[^/]*$")
  add_library(${name} OBJECT ${sources})
  target_include_directories(${name} PUBLIC include src)
endfunction()

function(lathe_embed target name file)
  add_custom_command(OUTPUT ${name}.c
                     COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DFROM=${file} -DTO=${name}.c
                             -P ${CMAKE_SOURCE_DIR}/cmake/Embed.cmake
                     DEPENDS ${file} VERBATIM)
  target_sources(${target} PRIVATE ${CMAKE_BINARY_DIR}/${name}.c)
endfunction()

# All that a shipped game holds. It is compiled without the tools' libraries, so it cannot use them.
lathe_library(runtime runtime)
target_link_libraries(runtime PUBLIC PkgConfig::RUNTIME m)
# Outside `os` and `platform`, the C library declares only what ISO C has.
get_target_property(portable_sources runtime SOURCES)
list(FILTER portable_sources EXCLUDE REGEX "/(os|platform|sdl)/[^/]*$")
set_source_files_properties(${portable_sources} PROPERTIES COMPILE_FLAGS "-U_GNU_SOURCE -D_ISOC11_SOURCE")
# These hold parts of stb, which is not written for the sanitizers.
set_source_files_properties(src/runtime/base/stb.c PROPERTIES COMPILE_OPTIONS "-w;-g0;-fno-sanitize=all")
set_source_files_properties(src/runtime/assets/image_file.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=undefined)
include(cmake/Maths.cmake)
include(cmake/BuiltInFont.cmake)
include(cmake/Glsl.cmake)

lathe_library(tools tools/syntax tools/scene tools/link tools/project tools/refactor tools/live tools/console
              tools/export)
find_package(GIF REQUIRED)
target_link_libraries(tools PUBLIC PkgConfig::TOOLS PkgConfig::UNPACKING PkgConfig::SUBSET GIF::GIF ${CMAKE_DL_LIBS})

include(cmake/ApiLayouts.cmake)
include(cmake/Duktape.cmake)

lathe_library(cli tools/cli)
target_link_libraries(cli PUBLIC PkgConfig::TOOLS)

add_executable(lathe)
target_link_libraries(lathe PRIVATE cli tools runtime)
set_target_properties(lathe PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin ENABLE_EXPORTS ON)

include(cmake/Player.cmake)
include(cmake/Web.cmake)
include(cmake/Importer.cmake)
include(cmake/GlslCheck.cmake)
include(cmake/Editor.cmake)
include(cmake/Folders.cmake)
include(cmake/Install.cmake) # After every other install rule.

enable_testing()
add_subdirectory(tests EXCLUDE_FROM_ALL)

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.c)
add_executable(lathe-bench EXCLUDE_FROM_ALL ${bench_sources})
target_link_libraries(lathe-bench PRIVATE editor_model tools runtime PkgConfig::IMPORTER)
set_target_properties(lathe-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin ENABLE_EXPORTS ON)
target_compile_definitions(lathe-bench PRIVATE LATHE_SOURCE_DIR="${CMAKE_SOURCE_DIR}")
add_library(count_allocations MODULE EXCLUDE_FROM_ALL bench/preload/count_allocations.c)
set_target_properties(count_allocations PROPERTIES LIBRARY_OUTPUT_DIRECTORY bench PREFIX "")
add_dependencies(lathe-bench lathe count_allocations)

# `lathe` builds the examples. This target is for lint, which is stricter.
file(GLOB_RECURSE example_sources CONFIGURE_DEPENDS examples/*.c bench/games/*.c)
add_library(example_scripts OBJECT EXCLUDE_FROM_ALL ${example_sources})
target_include_directories(example_scripts PRIVATE include)
