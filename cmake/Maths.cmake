# The functions of runtime/base/script_maths.h, cut out of the system's build of musl.
file(READ src/runtime/base/script_maths.h text)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/runtime/base/script_maths.h)
string(REGEX MATCHALL "\"[a-z0-9]+\"" quoted "${text}")
list(TRANSFORM quoted REPLACE "\"(.*)\"" "\\1;\\1f" OUTPUT_VARIABLE pairs)
set(maths ${pairs})
list(TRANSFORM maths PREPEND -fno-builtin- OUTPUT_VARIABLE not_built_in)
list(TRANSFORM maths PREPEND --undefined= OUTPUT_VARIABLE wanted)
list(TRANSFORM maths PREPEND --keep-global-symbol= OUTPUT_VARIABLE kept)

find_file(MUSL_LIBRARY libc.a PATHS /usr/lib/x86_64-linux-musl /usr/lib/musl/lib
          /usr/x86_64-linux-musl/lib64 /usr/local/musl/lib NO_DEFAULT_PATH REQUIRED)
set(maths_object ${CMAKE_BINARY_DIR}/maths.o)
execute_process(COMMAND ld -r ${wanted} ${MUSL_LIBRARY} -o ${maths_object}.new
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND objcopy ${kept} ${maths_object}.new COMMAND_ERROR_IS_FATAL ANY)
file(COPY_FILE ${maths_object}.new ${maths_object} ONLY_IF_DIFFERENT)

target_compile_options(runtime PRIVATE ${not_built_in})
target_link_libraries(runtime INTERFACE ${maths_object})
