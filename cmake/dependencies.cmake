# What the library links with. The installed package reads this file too.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(SOLITAIRE_LMDB REQUIRED IMPORTED_TARGET lmdb)
pkg_check_modules(SOLITAIRE_ZSTD REQUIRED IMPORTED_TARGET libzstd>=1.4.5)
