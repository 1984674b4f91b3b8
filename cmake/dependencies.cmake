# Finds the libraries that solitaire-db's library links with. The installed package reads this too.
#
# A header is looked for in the usual places, such as CMAKE_PREFIX_PATH. The version is read from
# that header, and the library is taken from the same installation, so the three always agree.

# Sets SOLITAIRE_<name>_INCLUDE_DIR to the folder of `header`. The header states its version in
# macros such as <macro>_MAJOR, and that version must be at least `lowest` and less than `too_new`.
function(solitaire_find_header name header macro lowest too_new)
  set(folder SOLITAIRE_${name}_INCLUDE_DIR)
  find_path(${folder} ${header} REQUIRED)
  set(file ${${folder}}/${header})
  file(STRINGS ${file} lines REGEX "^#define ${macro}_(MAJOR|MINOR|PATCH|RELEASE)[ \t]")
  string(REGEX MATCHALL "[0-9]+" numbers "${lines}")
  list(JOIN numbers . version)
  if(version VERSION_LESS lowest OR NOT version VERSION_LESS too_new)
    unset(${folder} CACHE)
    message(FATAL_ERROR "${file} has version ${version}, but solitaire-db needs at least ${lowest} "
      "and less than ${too_new}. Name the folder of another ${header} with -D${folder}=FOLDER.")
  endif()
  find_package_message(SOLITAIRE_${name} "Found ${file}: version ${version}" "${file} ${version}")
endfunction()

# Adds the target solitaire::<library> for the library that was installed with the header. Sets
# SOLITAIRE_<name>_STATIC_LIBRARY to the static archive beside it, if there is one.
function(solitaire_find_library name library)
  file(REAL_PATH ${SOLITAIRE_${name}_INCLUDE_DIR}/.. prefix)
  set(file SOLITAIRE_${name}_LIBRARY)
  set(only_there NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
  find_library(${file} ${library} PATHS ${prefix}
    PATH_SUFFIXES lib/${CMAKE_LIBRARY_ARCHITECTURE} lib64 lib ${only_there})
  if(NOT ${file})
    message(FATAL_ERROR "${prefix} has the header of ${library}, but not its library. "
      "Name the library's file with -D${file}=FILE.")
  endif()
  if(NOT TARGET solitaire::${library})
    add_library(solitaire::${library} UNKNOWN IMPORTED)
    set_target_properties(solitaire::${library} PROPERTIES IMPORTED_LOCATION ${${file}})
  endif()
  cmake_path(GET ${file} PARENT_PATH folder)
  set(archive SOLITAIRE_${name}_STATIC_LIBRARY)
  find_library(${archive} lib${library}.a PATHS ${folder} ${only_there})
  set(${archive} ${${archive}} PARENT_SCOPE)
endfunction()

include(FindPackageMessage)
find_package(Threads REQUIRED)
# LMDB 1.0 has another file format.
solitaire_find_header(LMDB lmdb.h MDB_VERSION 0.9.24 1)
solitaire_find_library(LMDB lmdb)
solitaire_find_header(ZSTD zstd.h ZSTD_VERSION 1.4.5 2)
solitaire_find_library(ZSTD zstd)
