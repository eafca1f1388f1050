# Builds the system's DejaVu Sans Mono into the runtime, as the default font.
find_file(LATHE_FONT DejaVuSansMono.ttf
          PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-mono-fonts truetype TTF
          REQUIRED)
lathe_embed(runtime built_in_font ${LATHE_FONT})
