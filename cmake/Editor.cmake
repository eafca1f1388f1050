# The editor. Its rules are a library with no GTK in it, which tests use without a window.
lathe_library(editor_model editor/model)
pkg_check_modules(JSONRPC REQUIRED IMPORTED_TARGET jsonrpc-glib-1.0)
target_link_libraries(editor_model PUBLIC PkgConfig::TOOLS PkgConfig::UNPACKING PkgConfig::JSONRPC)

pkg_check_modules(EDITOR REQUIRED IMPORTED_TARGET sdl2 gtk4>=4.8 libadwaita-1>=1.2 gtksourceview-5)
lathe_library(editor_ui editor/ui)
target_link_libraries(editor_ui PUBLIC PkgConfig::EDITOR PkgConfig::TOOLS)
target_compile_definitions(editor_ui PRIVATE
                           GDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8 GDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8
                           ADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2 ADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2)

add_executable(lathe-editor)
target_link_libraries(lathe-editor PRIVATE editor_ui editor_model tools runtime)
set_target_properties(lathe-editor PROPERTIES RUNTIME_OUTPUT_DIRECTORY bin)
add_dependencies(lathe-editor lathe)
install(TARGETS lathe-editor DESTINATION bin)
