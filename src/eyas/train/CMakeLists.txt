# LibTorch's own CMake package would add its compiler flags to the whole project.
foreach(library c10 torch_cpu torch)
  find_library(TORCH_${library} ${library} REQUIRED)
  list(APPEND torch_libraries ${TORCH_${library}})
endforeach()

eyas_library(train PUBLIC eyas::learn PRIVATE ${torch_libraries})
