korokoro_require(SQLITE sqlite3>=3.33)
korokoro_module(store
  SOURCES cap.c database.c queries.c reserve.c rules.c salvage.c schema.c sql.c store.c
          writing.c
  PUBLIC base
  PRIVATE PkgConfig::SQLITE)
