#include "runner/subjects/driver.h"

/* drivers.def is the .def files of runner's folders, joined by the build. */
#define DRIVER(name) extern const driver name;
#include "drivers.def"
#undef DRIVER

#define DRIVER(name) &(name),
static const driver *const drivers[] = {
#include "drivers.def" /* NOLINT(readability-duplicate-include) */
    NULL};

const driver *driver_for(const char *spec)
{
    const driver *const *d = drivers;
    while (*d && strncmp(spec, (*d)->prefix, strlen((*d)->prefix)) != 0) d++;
    return *d;
}

static const char *loaded_spec;

static void set_up(assay_adapter *adapter)
{
    const driver *d = driver_for(loaded_spec);
    if (d) d->setup(adapter, loaded_spec + strlen(d->prefix));
}

ASSAY_PLUGIN(set_up)

const assay_abi *driver_load(const char *spec)
{
    loaded_spec = spec;
    return assay_entry();
}
