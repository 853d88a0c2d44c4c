/* Running means, and a straight line through weighted samples, updated as in West (1979) so that nothing cancels. */
#ifndef KM_STUDIES_STATISTICS_H
#define KM_STUDIES_STATISTICS_H

typedef struct km_series {
    double weight, mean_time, mean, time_time, time_value;
} km_series;

static inline void km_series_add(km_series *series, double weight, double time, double value)
{
    const double from_mean_time = time - series->mean_time;
    series->weight += weight;
    series->mean_time += weight / series->weight * from_mean_time;
    series->mean += weight / series->weight * (value - series->mean);
    series->time_time += weight * from_mean_time * (time - series->mean_time);
    series->time_value += weight * from_mean_time * (value - series->mean);
}

static inline double km_series_slope(const km_series *series)
{
    return series->time_time > 0 ? series->time_value / series->time_time : 0;
}

#endif
