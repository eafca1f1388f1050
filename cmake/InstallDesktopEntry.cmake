# Runs during the install, when the prefix is known.
set(command lathe-editor)
if(NOT CMAKE_INSTALL_PREFIX MATCHES "^/usr(/local)?$")
  # This prefix may not be on a desktop's PATH. So the editor is looked for from the entry's own
  # place, which follows a moved tree, and then where it was installed, which serves a copied entry.
  set(script [[PATH=${1:+$(dirname "$(readlink -f "$1")")/../../bin:}$0:$PATH exec lathe-editor]])
  get_filename_component(bin "${CMAKE_INSTALL_PREFIX}/bin" ABSOLUTE)
  set(command "sh -c")
  foreach(word script bin)
    string(REGEX REPLACE [[(["`$\])]] [[\\\1]] quoted "${${word}}") # As an argument,
    string(REPLACE [[\]] [[\\]] quoted "${quoted}")                 # and then as a value.
    string(REPLACE % %% quoted "${quoted}")
    string(APPEND command " \"${quoted}\"")
  endforeach()
  string(APPEND command " %k")
endif()
set(entry "${CMAKE_INSTALL_PREFIX}/share/applications/lathe-editor.desktop")
configure_file("${CMAKE_CURRENT_LIST_DIR}/../packaging/lathe-editor.desktop.in"
               "$ENV{DESTDIR}${entry}" @ONLY NO_SOURCE_PERMISSIONS)
list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${entry}")
