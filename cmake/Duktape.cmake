# Duktape stops an endless loop only when it is compiled with a hook for that, so it is built from
# the source that its package ships.
find_path(DUKTAPE_SOURCE duktape.c HINTS ENV DUKTAPE_SOURCE PATHS /usr/share /usr/local/share
          PATH_SUFFIXES duktape src)
if(NOT DUKTAPE_SOURCE)
  message(FATAL_ERROR "Lathe needs duktape.c, which only Debian's duktape-dev installs. Unpack "
                      "Duktape 2.7's release, and set DUKTAPE_SOURCE to its folder.")
endif()
file(CONFIGURE OUTPUT duktape_with_timeout.c CONTENT [[
#define DUK_COMPILING_DUKTAPE
#include "duk_config.h"
#define DUK_USE_INTERRUPT_COUNTER
#define DUK_USE_EXEC_TIMEOUT_CHECK js_is_out_of_time
#define DUK_USE_NATIVE_STACK_CHECK() js_is_out_of_time(thr->heap->heap_udata) // Regexes ask this.
int js_is_out_of_time(void *user);
#include "duktape.c"
]])
add_library(duktape STATIC ${CMAKE_BINARY_DIR}/duktape_with_timeout.c)
target_include_directories(duktape SYSTEM PUBLIC ${DUKTAPE_SOURCE})
target_compile_options(duktape PRIVATE -w -O1 -g0 -fno-sanitize=all)
target_link_libraries(tools PUBLIC duktape)
