/* For the browser test: render FILE FOLDER writes the report of results that the test made up. */
#include "reports/report.h"

int main(int count, char **arguments)
{
    report_error error = {"usage: render FILE FOLDER"};
    json_t *results = count == 3 ? json_load_file(arguments[1], 0, NULL) : NULL;
    const bool written = results && report_write(results, arguments[2], &error);
    if (!written) fprintf(stderr, "%s\n", error.text);
    json_decref(results);
    return !written;
}
