# CPack runs this on each package before sealing it. It writes the copyright file: the project's
# licence, then the whole notice of every library whose code is in the binaries.
cmake_minimum_required(VERSION 4.4)

function(ask_dpkg output)
  execute_process(COMMAND dpkg-query ${ARGN} OUTPUT_VARIABLE text RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "No licence notice found for ${file}. A package must carry one, so build it "
      "with the libraries that Debian or Ubuntu installs.")
  endif()
  set(${output} "${text}" PARENT_SCOPE)
endfunction()

function(append_notice title file)
  file(READ ${file} notice)
  string(APPEND copyright "\n\n======== ${title} ========\n\n${notice}")
  set(copyright "${copyright}" PARENT_SCOPE)
endfunction()

file(READ ${CPACK_RESOURCE_FILE_LICENSE} copyright)

# The compiler need not come from a Debian package, so its runtime has a notice of its own.
append_notice("GCC's runtime libraries" ${CMAKE_CURRENT_LIST_DIR}/gcc-runtime.txt)

set(sources "")
foreach(file IN LISTS CPACK_SOLITAIRE_EMBEDDED)
  file(REAL_PATH ${file} file)
  ask_dpkg(owner --search ${file})
  string(REGEX MATCH "^[^:,]+(:[a-z0-9]+)?" package "${owner}")
  ask_dpkg(source --show "--showformat=\${source:Package} \${source:Version}" ${package})
  if(NOT source IN_LIST sources)
    list(APPEND sources "${source}")
    string(REGEX REPLACE ":.*" "" package ${package})
    append_notice("${source}" /usr/share/doc/${package}/copyright)
  endif()
endforeach()

# Those notices only point at the longer licences.
string(REGEX MATCHALL "/usr/share/common-licenses/[-.A-Za-z0-9]*[A-Za-z0-9]" licences "${copyright}")
list(REMOVE_DUPLICATES licences)
foreach(licence IN LISTS licences)
  append_notice(${licence} ${licence})
endforeach()

set(prefix ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
file(WRITE ${prefix}/${CPACK_SOLITAIRE_DOCDIR}/copyright "${copyright}")
