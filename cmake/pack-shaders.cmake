# CPack runs this. It puts the generated shaders in a source package, which then needs no shader
# tools. A package that is made from such a package has them already.
if(CPACK_INSTALL_CMAKE_PROJECTS)
    return() # A binary package.
endif()
list(GET CPACK_INSTALLED_DIRECTORIES 0 sources)
if(NOT EXISTS ${sources}/generated)
    execute_process(COMMAND ${CMAKE_COMMAND} --build ${CPACK_SWARD_BUILD} --target sward-shaders
                    COMMAND_ERROR_IS_FATAL ANY)
    file(COPY ${CPACK_SWARD_BUILD}/generated DESTINATION ${CMAKE_INSTALL_PREFIX}
         PATTERN *.d EXCLUDE)
endif()
