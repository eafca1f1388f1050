# Builds the system's DejaVu Sans Mono into the runtime, as the default font.
find_file(LATHE_FONT DejaVuSansMono.ttf
          PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-mono-fonts truetype TTF
          REQUIRED)
file(READ ${LATHE_FONT} bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
file(CONFIGURE OUTPUT built_in_font.c CONTENT
     "#include <stddef.h>
const unsigned char built_in_font[] = {${bytes}};
const size_t built_in_font_size = sizeof built_in_font;
")
target_sources(runtime PRIVATE ${CMAKE_BINARY_DIR}/built_in_font.c)
