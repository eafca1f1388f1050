# The installed tree. Each part finds the others from its own place, so the tree can be moved.
file(STRINGS include/lathe.h version_line REGEX "define LT_VERSION ")
string(REGEX MATCH "[0-9][0-9.]+" LATHE_VERSION "${version_line}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/lathe.h)

# The build folder has the same shape, so its programs run as they lie.
file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/share/lathe)
file(CREATE_LINK ${CMAKE_SOURCE_DIR}/include ${CMAKE_BINARY_DIR}/include SYMBOLIC)
file(CREATE_LINK ${CMAKE_SOURCE_DIR}/include ${CMAKE_BINARY_DIR}/share/lathe/include SYMBOLIC)
file(CREATE_LINK ${CMAKE_SOURCE_DIR}/examples ${CMAKE_BINARY_DIR}/share/lathe/templates SYMBOLIC)
file(CREATE_LINK ${CMAKE_SOURCE_DIR}/packaging/icons ${CMAKE_BINARY_DIR}/share/icons SYMBOLIC)

install(TARGETS lathe DESTINATION bin)
foreach(folder include share/lathe/include share/doc/lathe/include) # See INSTALLED_HEADERS.
  install(DIRECTORY include/ DESTINATION ${folder} FILES_MATCHING PATTERN *.h)
endforeach()
foreach(folder share/lathe/templates share/doc/lathe/examples) # The manual links to the second.
  install(DIRECTORY examples/ DESTINATION ${folder}
          REGEX "/(\\.lathe|\\.cache|compile_commands\\.json|game|game\\.pack)$" EXCLUDE
          REGEX "(~|\\.o|\\.so|\\.swp|\\.orig)$" EXCLUDE)
endforeach()
install(DIRECTORY docs/ DESTINATION share/doc/lathe/docs)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE packaging/copyright
        DESTINATION share/doc/lathe)
install(DIRECTORY packaging/icons DESTINATION share)
install(SCRIPT cmake/InstallDesktopEntry.cmake)

include(CMakePackageConfigHelpers)
configure_file(packaging/lathe.pc.in packaging/lathe.pc @ONLY)
write_basic_package_version_file(packaging/LatheConfigVersion.cmake
                                 VERSION ${LATHE_VERSION} COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_BINARY_DIR}/packaging/lathe.pc DESTINATION lib/pkgconfig)
install(FILES packaging/LatheConfig.cmake ${CMAKE_BINARY_DIR}/packaging/LatheConfigVersion.cmake
        DESTINATION lib/cmake/Lathe)

# Installs as `path` what `lathe` prints when it is given the other arguments.
add_custom_target(command_help ALL)
function(lathe_install_output path)
  cmake_path(GET path FILENAME name)
  cmake_path(GET path PARENT_PATH folder)
  add_custom_command(OUTPUT packaging/${name} COMMAND lathe ${ARGN} > packaging/${name}
                     DEPENDS lathe VERBATIM)
  target_sources(command_help PRIVATE ${CMAKE_BINARY_DIR}/packaging/${name})
  install(FILES ${CMAKE_BINARY_DIR}/packaging/${name} DESTINATION ${folder})
endfunction()
lathe_install_output(share/man/man1/lathe.1 --man)
lathe_install_output(share/bash-completion/completions/lathe --completion bash)
lathe_install_output(share/zsh/site-functions/_lathe --completion zsh)
lathe_install_output(share/fish/vendor_completions.d/lathe.fish --completion fish)
install(FILES packaging/lathe-editor.1 packaging/lathe-import.1 DESTINATION share/man/man1)

# What `make uninstall` removes. This rule must be the last.
install(CODE [[
  set(list "")
  string(LENGTH "${CMAKE_INSTALL_PREFIX}/" start)
  foreach(file IN LISTS CMAKE_INSTALL_MANIFEST_FILES)
    string(SUBSTRING "${file}" ${start} -1 file)
    string(APPEND list "${file}\n")
  endforeach()
  file(WRITE "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/share/lathe/installed-files" "${list}")
]])
