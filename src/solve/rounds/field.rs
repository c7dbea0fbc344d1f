//! Arithmetic on the numbers of the tables: a finite field where there is one of that size, and else modular.

/// Numbers stand for polynomials, by their digits in the base.
pub struct Field {
    base: usize,
    size: usize,
    /// What x to the power of the number of digits comes to.
    carry: usize,
}

impl Field {
    pub fn new(size: usize) -> Self {
        let prime = (2..size).find(|&divisor| size.is_multiple_of(divisor)).unwrap_or(size);
        if prime == size || prime.pow(size.ilog(prime)) != size {
            return Self { base: size, size, carry: 0 };
        }
        // A polynomial is primitive, and so makes a field, if the powers of x are all numbers but 0.
        let is_primitive = |field: &Self| {
            let powers = std::iter::successors(Some(prime), |&power| Some(field.times_x(power)));
            powers.take(size).position(|power| power == 1) == Some(size - 2)
        };
        let mut fields = (1..size).map(|carry| Self { base: prime, size, carry });
        fields.find(is_primitive).unwrap_or(Self { base: size, size, carry: 0 })
    }

    /// `a` plus so many times `b`, digit by digit.
    fn add_times(&self, a: usize, times: usize, b: usize) -> usize {
        self.places().map(|place| (a / place + times * (b / place)) % self.base * place).sum()
    }

    fn places(&self) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(1), |place| Some(place * self.base)).take_while(|&place| place < self.size)
    }

    fn times_x(&self, a: usize) -> usize {
        self.add_times(a * self.base % self.size, a * self.base / self.size, self.carry)
    }

    /// `start + slope * x`
    pub fn line(&self, start: usize, slope: usize, x: usize) -> usize {
        let multiples = std::iter::successors(Some(slope), |&multiple| Some(self.times_x(multiple)));
        self.places()
            .zip(multiples)
            .fold(start, |sum, (place, multiple)| self.add_times(sum, x / place % self.base, multiple))
    }
}

#[test]
fn two_lines_of_a_field_cross_once() {
    for size in [2, 3, 4, 5, 8, 9, 16, 25, 27, 32, 49] {
        let field = Field::new(size);
        for (start, slope, other) in (0..size * size).map(|case| (case * 7 % size, case / size, case % size)) {
            let crossings = (0..size).filter(|&x| field.line(start, slope, x) == field.line(0, other, x)).count();
            assert!(crossings == 1 || slope == other, "{size}: {start} {slope} {other}");
        }
    }
}
