# What the library links with. The installed package reads this file too.
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
# LMDB 1.0 has another file format.
pkg_check_modules(SOLITAIRE_LMDB REQUIRED IMPORTED_TARGET lmdb>=0.9.24 lmdb<1)
pkg_check_modules(SOLITAIRE_ZSTD REQUIRED IMPORTED_TARGET libzstd>=1.4.5)
