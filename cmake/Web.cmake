# A web export compiles the runtime with the user's Emscripten, so its sources go with Lathe.
set(web_share ${CMAKE_BINARY_DIR}/share/lathe)
file(MAKE_DIRECTORY ${web_share})
file(CREATE_LINK ${CMAKE_SOURCE_DIR}/src ${web_share}/src SYMBOLIC)
file(CREATE_LINK ${CMAKE_BINARY_DIR}/built_in_font.c ${web_share}/built_in_font.c SYMBOLIC)

foreach(folder os core assets world physics nodes game render audio platform player)
  install(DIRECTORY src/${folder} DESTINATION share/lathe/src
          PATTERN platform_sdl.c EXCLUDE PATTERN *linux.c EXCLUDE)
endforeach()
install(FILES ${CMAKE_BINARY_DIR}/built_in_font.c DESTINATION share/lathe)
