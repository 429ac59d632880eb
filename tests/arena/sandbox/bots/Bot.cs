// Fires at every cell of a 10x10 board in turn, and makes work for the garbage collector.
using System;
using System.Threading.Tasks;

class Bot {
    static void Main() {
        int shots = 0;
        for (string line; (line = Console.ReadLine()) != null;) {
            string word = line.Split(' ')[0];
            if (word == "hello") Console.WriteLine("ready");
            if (word == "place") Console.WriteLine("random");
            if (word == "fire") {
                Task.Run(() => new byte[1 << 20]).Wait();
                Console.WriteLine("{0}{1}", (char)('A' + shots / 10), shots++ % 10 + 1);
            }
        }
    }
}
