# What needs no training stands apart, so that Python can have it without a second LibTorch.
set(stages collection.cpp evaluation.cpp orders.cpp provenance.cpp ranks.cpp recipe.cpp records.cpp
  run_folder.cpp shard_file.cpp)
eyas_library(stages ONLY ${stages} PUBLIC eyas::robots)
eyas_library(pipeline EXCEPT ${stages} PUBLIC eyas::stages PRIVATE eyas::train)

file(GLOB recipes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/recipes/*.yaml)
eyas_embed(eyas_stages built_in_recipes ${recipes})
file(GLOB studies CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/studies/*.yaml)
eyas_embed(eyas_pipeline built_in_studies ${studies})
