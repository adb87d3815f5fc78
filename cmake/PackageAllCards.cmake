# CPack runs this before it packages a build that has code only for the cards of this machine.
list(GET CPACK_INSTALL_CMAKE_PROJECTS 0 build)
message(NOTICE "A package must run on every card, so the kernels are first built for them all")
execute_process(COMMAND ${CMAKE_COMMAND} -DNQUEENS_CARDS=ALL ${build} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CMAKE_COMMAND} --build ${build} COMMAND_ERROR_IS_FATAL ANY)
