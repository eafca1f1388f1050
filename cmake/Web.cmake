# A web export compiles the runtime with the user's Emscripten, so its sources go with Lathe.
set(web_share ${CMAKE_BINARY_DIR}/share/lathe)
file(MAKE_DIRECTORY ${web_share})
file(CREATE_LINK ${CMAKE_SOURCE_DIR}/src ${web_share}/src SYMBOLIC)
file(CREATE_LINK ${CMAKE_BINARY_DIR}/built_in_font.c ${web_share}/built_in_font.c SYMBOLIC)

install(DIRECTORY src/runtime DESTINATION share/lathe/src
        PATTERN platform_sdl.c EXCLUDE PATTERN *linux.c EXCLUDE)
install(FILES ${CMAKE_BINARY_DIR}/built_in_font.c DESTINATION share/lathe)
