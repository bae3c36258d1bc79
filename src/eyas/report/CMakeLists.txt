list(TRANSFORM CMAKE_PREFIX_PATH APPEND /lib/python3.??/site-packages OUTPUT_VARIABLE patterns)
file(GLOB site_packages ${patterns})
find_file(PLOTLY_JS plotly.min.js PATHS ${site_packages} PATH_SUFFIXES plotly/package_data REQUIRED)

eyas_library(report PUBLIC eyas::io)
eyas_embed(eyas_report report_assets ${PLOTLY_JS} page.css page.js)
