eyas_library(pipeline PUBLIC eyas::robots PRIVATE eyas::train)

file(GLOB recipes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/recipes/*.yaml)
eyas_embed(eyas_pipeline built_in_recipes ${recipes})
file(GLOB studies CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/studies/*.yaml)
eyas_embed(eyas_pipeline built_in_studies ${studies})
