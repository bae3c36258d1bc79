add_subdirectory(onboard)
