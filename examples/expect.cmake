# Runs `command`, and fails unless it exits with `status` and prints a match for `expected`.
execute_process(COMMAND ${command} RESULT_VARIABLE exit OUTPUT_VARIABLE text ERROR_VARIABLE text)
if(NOT exit STREQUAL status OR NOT text MATCHES "${expected}")
    message(FATAL_ERROR "Expected status ${status} and \"${expected}\", but got ${exit}:\n${text}")
endif()
