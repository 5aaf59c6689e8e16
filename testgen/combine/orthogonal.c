/* Bush's construction. Over a field of q elements, a row is a polynomial of degree below t, and its
 * q + 1 cells are its values at each element and its highest coefficient. Any t cells determine the
 * polynomial, so each combination of them occurs once. A cell that is too large for its parameter
 * is left open. */
#include "testgen/combine/orthogonal.h"

#include "base/sort.h"

/* An element is a polynomial over the integers modulo `prime`, written as a number in that base. */
typedef struct {
    Index size, prime;
    Index *powers; /* of a generator */
    Index *logarithms;
} Field;

static Index smallest_factor(Index number)
{
    Index factor = 2;
    while (number % factor != 0)
        factor++;
    return factor;
}

static bool is_prime_power(Index number)
{
    const Index prime = smallest_factor(number);
    while (number % prime == 0)
        number /= prime;
    return number == 1;
}

/* a + times * b, digit by digit. */
static Index field_add(const Field *field, Index a, Index times, Index b)
{
    Index sum = 0;
    for (Index place = 1; place < field->size; place *= field->prime)
        sum += (Index)((a / place + (uint64_t)times * (b / place)) % field->prime) * place;
    return sum;
}

static Index field_multiply(const Field *field, Index a, Index b)
{
    if (a == 0 || b == 0)
        return 0;
    return field->powers[(field->logarithms[a] + field->logarithms[b]) % (field->size - 1)];
}

/* Do the powers of x run through all elements but 0, if x to the field's degree is `overflow`? */
static bool tabulate_powers(Field *field, Index overflow)
{
    const Index top = field->size / field->prime;
    Index power = 1;
    Index exponent = 0;
    do {
        field->powers[exponent] = power;
        field->logarithms[power] = exponent++;
        power = field_add(field, power % top * field->prime, power / top, overflow);
    } while (power != 1 && exponent < field->size);
    return exponent == field->size - 1;
}

static Field field_new(Arena *arena, Index size)
{
    Field field = {size, smallest_factor(size), ARENA_ARRAY(arena, Index, size),
                   ARENA_ARRAY(arena, Index, size)};
    Index overflow = 1;
    while (!tabulate_powers(&field, overflow))
        overflow++;
    return field;
}

/* The digits of `polynomial` are its coefficients, the highest first. */
static Index cell_of(const Field *field, size_t polynomial, size_t strength, Index column)
{
    if (column == field->size)
        return (Index)(polynomial % field->size);
    Index value = 0;
    for (size_t i = 0; i < strength; i++, polynomial /= field->size)
        value = field_add(field, field_multiply(field, value, column), 1,
                          (Index)(polynomial % field->size));
    return value;
}

static int by_falling_value_count(const void *a, const void *b, const void *context)
{
    const CombineParameter *parameters = context;
    return COMPARE(parameters[*(const Index *)b].value_count,
                   parameters[*(const Index *)a].value_count);
}

/* The smallest field that has room for all values, and columns for all the largest parameters. */
static Index field_size_for(const CombineParameter *parameters, const IndexVec *largest_first)
{
    const Index most = parameters[largest_first->items[0]].value_count;
    Index size = MAX(most, 2);
    while (!is_prime_power(size) ||
           (size + 1 < largest_first->count &&
            parameters[largest_first->items[size + 1]].value_count == most))
        size++;
    return size;
}

CombineRows orthogonal_rows(const CoverJob *job, size_t to_beat)
{
    const CombineParameter *parameters = job->model->parameters.items;
    const size_t strength = job->tuples->strength;
    CombineRows rows = {0};
    IndexVec columns = {0};
    for (Index parameter = 0; parameter < job->model->parameters.count; parameter++)
        if (job->tuples->of_parameter[parameter].count > 0)
            VEC_PUSH(job->arena, &columns, parameter);
    if (strength < 2 || columns.count <= strength)
        return rows;
    VEC_SORT(job->arena, &columns, by_falling_value_count, parameters);
    const Index size = field_size_for(parameters, &columns);
    size_t row_count = 1;
    for (size_t i = 0; i < strength && row_count < to_beat; i++)
        row_count *= size;
    if (row_count >= to_beat || size < strength)
        return rows;

    const Field field = field_new(job->arena, size);
    for (size_t polynomial = 0; polynomial < row_count; polynomial++) {
        Index *row = combine_open_row(job->arena, job->model);
        for (Index column = 0; column <= size && column < columns.count; column++) {
            const Index value = cell_of(&field, polynomial, strength, column);
            if (value < parameters[columns.items[column]].value_count)
                row[columns.items[column]] = value;
        }
        VEC_PUSH(job->arena, &rows, row);
    }
    return rows;
}
