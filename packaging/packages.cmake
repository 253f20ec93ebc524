# What a desktop needs, and the two Debian packages that `cpack` makes.
install(FILES packaging/korokoro.desktop DESTINATION share/applications COMPONENT game)
install(FILES packaging/korokoro-stand.service DESTINATION share/systemd/user COMPONENT game)
install(FILES remote/web/ball.svg DESTINATION share/icons/hicolor/scalable/apps RENAME korokoro.svg
        COMPONENT game)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_VERSION ${KOROKORO_VERSION})
set(CPACK_PACKAGE_CONTACT "The Korokoro developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Korokoro, a rolling game whose controller is a phone")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# dpkg-shlibdeps finds what is linked. OpenGL is loaded as the game runs, and so are the fonts.
set(CPACK_DEBIAN_GAME_PACKAGE_NAME korokoro)
set(CPACK_DEBIAN_GAME_PACKAGE_DEPENDS
    "libgl1, libegl1, libgl1-mesa-dri, fonts-quicksand, fonts-mplus, fonts-dejavu-core")
set(CPACK_DEBIAN_GAME_PACKAGE_RECOMMENDS
    "fonts-noto-ui-core, fonts-noto-color-emoji, fonts-wqy-microhei")
set(CPACK_DEBIAN_GAME_PACKAGE_SUGGESTS korokoro-remote)
set(CPACK_DEBIAN_GAME_DESCRIPTION "The game, its demo stand, the headless simulation and the level tools.")

set(CPACK_DEBIAN_REMOTES_PACKAGE_NAME korokoro-remote)
set(CPACK_DEBIAN_REMOTES_PACKAGE_DEPENDS fonts-quicksand)
set(CPACK_DEBIAN_REMOTES_PACKAGE_RECOMMENDS "fonts-mplus, libenet-dev, libpng-dev")
set(CPACK_DEBIAN_REMOTES_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_REMOTES_DESCRIPTION "The native remote, its client library, and a mock game to develop against.")

include(CPack)
cpack_add_component(game)
cpack_add_component(remote GROUP remotes)
cpack_add_component(client-library GROUP remotes)
