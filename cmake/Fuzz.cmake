# `make fuzz` sets this in build/fuzz. The targets themselves are in tests/fuzz.
option(LATHE_FUZZ "Build with libFuzzer's coverage and the sanitizers; needs clang" OFF)
if(LATHE_FUZZ)
  add_compile_options(-O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined
                      -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
  # gcc defines this by itself.
  set_source_files_properties(src/runtime/base/heap.c src/tools/import/main.c
                              PROPERTIES COMPILE_DEFINITIONS __SANITIZE_ADDRESS__)
endif()
