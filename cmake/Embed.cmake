# cmake -DNAME=x -DFROM=file -DTO=x.c -P Embed.cmake writes a file's bytes as `x` and `x_size`.
file(READ ${FROM} bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
file(WRITE ${TO} "#include <stddef.h>
const unsigned char ${NAME}[] = {${bytes}};
const size_t ${NAME}_size = sizeof ${NAME};
")
